// Hands the book to the Qaid server that offers this pocket. A static host has none, and says null.
import { $, APP, remember, remembered, SCOPE } from "./screen.js";

async function findHost() {
  const asked = { cache: "no-store", signal: AbortSignal.timeout(8000) };
  return fetch(`${SCOPE}host.json`, asked)
    .then((response) => response.json())
    .catch(() => null);
}

async function send(ask) {
  $("send").disabled = true;
  const [host, archive] = await Promise.all([findHost(), ask({ url: `${APP}/everything.qaid` })]);
  $("send").disabled = false;
  $("send-failed").hidden = host && archive.status === 200;
  if (!$("send-failed").hidden) return;
  const form = $("sending");
  const chosen = new DataTransfer();
  chosen.items.add(new File([archive.body], "pocket.qaid"));
  form.elements.file.files = chosen.files;
  form.elements.csrf_token.value = host.token;
  form.action = host.import;
  remember("sent at", Date.now() / 1000);
  form.submit();
}

// The offer stays, more quietly, after a sending: only the server's page knows whether that went through.
export async function offerToSend(ask) {
  $("hosted").hidden = !(await findHost());
  if ($("hosted").hidden) return;
  const { changed_at } = JSON.parse(new TextDecoder().decode((await ask({ url: `${APP}/opening` })).body));
  $("hosted").hidden = !changed_at;
  $("hosted").classList.toggle("sent", changed_at < remembered("sent at"));
  $("send").onclick = () => send(ask);
}
