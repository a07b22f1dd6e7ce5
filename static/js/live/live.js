import { keepAwake } from "./awake.js";
import { follow as following } from "./follow.js";

export { cheer } from "./cheer.js";
export { keepAwake };

export function follow(match, catchUp) {
  keepAwake();
  following(catchUp, { match });
}
