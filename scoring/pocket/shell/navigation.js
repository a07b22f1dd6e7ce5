// Turns Python's reply to a navigation into what the frame is given.
import { NOTHING, redirect } from "./early.js";
import * as frame from "./frame.js";
import { APP, offer } from "./screen.js";

// A page that answers a form is shown at an address of its own, so that neither Back nor a reload posts the form again.
const MARK = "_reply";
const MOST_KEPT = 10;
const replies = new Map();

function kept(url, reply) {
  const address = new URL(url);
  address.searchParams.set(MARK, crypto.randomUUID());
  replies.set(address.searchParams.get(MARK), reply);
  if (replies.size > MOST_KEPT) replies.delete(replies.keys().next().value);
  return redirect(address.href);
}

// A phone shows no PDF in a frame, so a file is handed over and the page stays as it is.
function handedOver(url, body, headers) {
  const named = headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  offer(new File([body], named ?? new URL(url).pathname.split("/").pop(), { type: headers.get("Content-Type") }));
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
  return request.method === "GET" ? reply : kept(request.url, reply);
}
