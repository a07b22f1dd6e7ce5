// Turns Python's reply to a navigation into what the frame is given.
import * as frame from "./frame.js";
import { APP, offer } from "./screen.js";

export const redirect = (url) => ({ status: 303, headers: [["Location", url]] });
export const NOTHING = { status: 204, headers: [] };

// A page that answers a form is shown at an address of its own, so that neither Back nor a reload posts the form again.
const MARK = "_reply";
const MOST_REPLIES = 10;
const replies = new Map();

function atOwnAddress(url, reply) {
  const address = new URL(url);
  address.searchParams.set(MARK, crypto.randomUUID());
  replies.set(address.searchParams.get(MARK), reply);
  if (replies.size > MOST_REPLIES) replies.delete(replies.keys().next().value);
  return redirect(address.href);
}

// A phone shows no PDF in a frame, so a file is handed over and the page stays as it is.
function handedOver(url, body, headers) {
  const named = headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  // Android's share sheet knows no type that names a charset.
  const type = headers.get("Content-Type").split(";")[0];
  offer(new File([body], named ?? new URL(url).pathname.split("/").pop(), { type }));
  return frame.isBlank() ? redirect(`${APP}/`) : NOTHING;
}

export async function navigate(request, ask) {
  const mark = request.method === "GET" && new URL(request.url).searchParams.get(MARK);
  if (replies.has(mark)) return replies.get(mark);
  const reply = await ask(request);
  const headers = new Headers(reply.headers);
  // After a relaunch the reply is gone, and its address may have no page of its own.
  if (mark && reply.status >= 400) return redirect(`${APP}/`);
  if (reply.status === 204 || headers.has("Location")) return reply;
  const isFile = reply.status === 200 && !(headers.get("Content-Type") ?? "text/html").startsWith("text/html");
  if (isFile) return handedOver(request.url, reply.body, headers);
  return request.method === "GET" ? reply : atOwnAddress(request.url, reply);
}
