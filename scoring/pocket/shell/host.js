// Hands the book to the Qaid server that offers this pocket. A static host has none, and says null.
import { $, APP, remember, remembered } from "./screen.js";

// Another server may answer in JSON too, if only to say that it has no such page.
async function findHost() {
  const asked = { cache: "no-store", signal: AbortSignal.timeout(8000) };
  const host = await fetch(`${SCOPE}host.json`, asked)
    .then((response) => response.ok && response.json())
    .catch(() => null);
  return host?.import && host.token ? host : null;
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
  form.elements.zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  form.action = host.import;
  remember("sent at", Date.now() / 1000);
  form.submit();
}

// The offer stays, more quietly, after a sending: only the server's page knows whether that went through.
export async function offerToSend(book, ask) {
  $("hosted").hidden = !(book?.changed_at && (await findHost()));
  $("hosted").classList.toggle("sent", book?.changed_at < remembered("sent at"));
  $("send").onclick = () => send(ask);
}
