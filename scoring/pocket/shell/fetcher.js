// The worker that downloads one stage. Unpacking here holds up no tap, and its memory goes when it ends.
import "./release.js";
import "./downloads.js";

addEventListener("message", ({ data: stage }) => {
  new Downloads(new URL("..", import.meta.url).href)
    .fetch([stage], (bytes) => postMessage({ bytes }))
    .then(
      () => postMessage({}),
      ({ name, message }) => postMessage({ failed: { name, message } }),
    );
});
