// Stands in for Python on a first visit, with the pages that the build drew. It scores nothing: the table screen does,
// from the referee's tables, and its hands wait in its outbox until Python has the match.
import { redirect } from "./navigation.js";
import { copyNotes, hasWaitingHands, note, setNote } from "./notes.js";
import { $, APP } from "./screen.js";
import { pause, progress } from "./versions.js";

const ROOT = new URL(APP).pathname;
const IN_PLAY = 12 * 3600_000;
const newId = () => crypto.randomUUID().replaceAll("-", "");
const decode = (bytes) => new TextDecoder().decode(bytes);
// A drawn page holds this in place of the CSRF token, which only Python can give.
const TOKEN = newId();
let realToken;

// Each has the `path` and `body` of the form that began it, the name it is `drawn` under, its `id`, and when: `at`.
export const begun = () => note("begun") ?? [];
const language = () => note("language") ?? "ar";

export class Early {
  static async open() {
    return Object.assign(new Early(), await (await downloads.read("early.json")).json());
  }

  get firstPage() {
    const last = begun().at(-1);
    return last && Date.now() < last.at + IN_PLAY ? `${APP}/m/${last.id}` : `${APP}/`;
  }

  // Resolves to nothing if only Python can answer.
  async answer({ method, url, body, navigates }) {
    const { pathname, searchParams } = new URL(url);
    const path = pathname.slice(ROOT.length);
    if (method !== "GET") return navigates && this.#begin(path, decode(body));
    if (this.pages[`${searchParams.get("lang")} /`]) setNote("language", searchParams.get("lang"));
    const [, id, part] = path.match(/^\/m\/(\w+)(.*)/) ?? [];
    const match = begun().find((each) => each.id === id);
    const drawn = this.pages[`${language()} ${match ? `${match.drawn} ${part}` : path}`];
    if (!drawn) return null;
    const marks = { root: ROOT, match: id, token: TOKEN };
    const page = drawn.replace(/@(root|match|token|id)@/g, (_, mark) => marks[mark] ?? newId());
    const type = navigates ? "text/html; charset=utf-8" : "application/json";
    return { status: 200, headers: { "Content-Type": type, "Content-Security-Policy": this.policy }, body: page };
  }

  async #begin(path, body) {
    const fields = [...new URLSearchParams(body)].filter(([name, value]) => value && !/^(csrf_token|zone)$/.test(name));
    const match = { path, body, drawn: `${path}?${new URLSearchParams(fields.sort())}`, id: newId(), at: Date.now() };
    if (!this.pages[`${language()} ${match.drawn} `]) return null;
    setNote("begun", [...begun(), match]);
    await copyNotes();
    return redirect(`${APP}/m/${match.id}`);
  }

  // To a script, Python is a server that is down for now, so the outbox keeps its hands and tries again.
  get notYet() {
    const words = $("kept-meanwhile").querySelector(`[lang=${language()}]`).textContent;
    const errors = [{ code: "pocket_not_whole", text: `${words} \u2066${Math.floor(progress.first * 100)}%\u2069` }];
    return { status: 503, headers: { "Content-Type": "application/json" }, body: JSON.stringify({ errors }) };
  }
}

// Puts every match that was begun into the book. Doing it again changes nothing.
export async function handOver(ask) {
  realToken = JSON.parse(decode((await ask({ url: `${APP}/opening` })).body)).token;
  if (note("language")) await ask({ url: `${APP}/?lang=${language()}` });
  for (const { path, body, id, at } of begun()) {
    const form = new URLSearchParams(body);
    form.set("csrf_token", realToken);
    const { status } = await ask({
      method: "POST",
      url: `${APP}/begun/${path.split("/").pop()}/${id}?at=${at / 1000}`,
      headers: [["Content-Type", "application/x-www-form-urlencoded"]],
      body: new TextEncoder().encode(form),
    });
    if (status !== 200)
      throw new DOMException(`The book answered ${status}`, status === 507 ? "QuotaExceededError" : "");
  }
  for (const name of ["begun", "language"]) setNote(name, null);
  await copyNotes();
}

// A table sends only its own hands, and the home page those of every match. One that is refused waits for its table.
export async function sendWaitingHands() {
  const home = document.body.appendChild(
    Object.assign(document.createElement("iframe"), { hidden: true, src: `${APP}/` }),
  );
  for (let waits = 0; waits < 300 && hasWaitingHands(); waits++) await pause(100);
  home.remove();
}

// A drawn page stays open when Python arrives, so that no tap is lost. Its requests are given the real token.
export function withRealToken(request) {
  const { headers, body } = request;
  const isForm = new Headers(headers).get("Content-Type")?.includes("urlencoded");
  return {
    ...request,
    headers: headers.map(([name, value]) => [name, value.replace(TOKEN, realToken)]),
    body: isForm ? new TextEncoder().encode(decode(body).replace(TOKEN, realToken)) : body,
  };
}
