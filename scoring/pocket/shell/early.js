// Stands in for Python on a first visit, with the pages that the build drew. It scores nothing: the table screen does,
// from the referee's tables, and its hands wait in its outbox until Python has the match.
import { copyNotes, note, setNote } from "./notes.js";
import { $, APP, SCOPE } from "./screen.js";
import { readFiles } from "./store.js";
import { progress } from "./versions.js";

const ROOT = new URL(APP).pathname;
const IN_PLAY = 12 * 3600_000;
const hex = (byte) => byte.toString(16).padStart(2, "0");
const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), hex).join("");
const decode = (bytes) => new TextDecoder().decode(bytes);
export const redirect = (url) => ({ status: 303, headers: [["Location", url]] });
export const NOTHING = { status: 204, headers: [] };

// What a drawn page holds in place of the book's own values, and those values once Python has given them.
const standIns = { token: newId(), group: newId(), evening: newId() };
const known = {};

// Each has the `path` and `body` of the form that began it, the name it is `drawn` under, its `id`, and when: `at`.
export const begun = () => note("begun") ?? [];
const language = () => note("language") ?? "ar";

export class Early {
  // Resolves to nothing once there is a book that holds every match.
  static async open() {
    if (!begun().length && (await readFiles(() => false)).generation) return null;
    return new Early(await new Downloads(SCOPE).unpacked("early"));
  }

  constructor(pages) {
    this.pages = pages;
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
    if (this.pages.has(`${searchParams.get("lang")} /`)) setNote("language", searchParams.get("lang"));
    const [, id, part] = path.match(/^\/m\/(\w+)(.*)/) ?? [];
    const match = begun().find((each) => each.id === id);
    return this.#page(match ? `${match.drawn} ${part}` : path, id, navigates);
  }

  #page(name, match, isPage) {
    const drawn = this.pages.get(`${language()} ${name}`);
    if (!drawn) return null;
    const marks = { ...standIns, root: ROOT, match };
    const body = decode(drawn).replace(/@(root|match|token|group|evening|id)@/g, (_, mark) => marks[mark] ?? newId());
    const type = ["Content-Type", isPage ? "text/html; charset=utf-8" : "application/json"];
    return { status: 200, headers: [type, ["Content-Security-Policy", decode(this.pages.get("policy"))]], body };
  }

  async #begin(path, body) {
    const fields = [...new URLSearchParams(body)].filter(([name, value]) => value && !/^(csrf_token|zone)$/.test(name));
    const choices = new URLSearchParams(fields);
    choices.sort();
    const match = { path, body, drawn: `${path}?${choices}`, id: newId(), at: Date.now() };
    if (!this.pages.has(`${language()} ${match.drawn} `) || !setNote("begun", [...begun(), match])) return null;
    await copyNotes();
    return redirect(`${APP}/m/${match.id}`);
  }

  // To a script, Python is a server that is down for now, so the outbox keeps its hands and tries again.
  get notYet() {
    const words = $("kept-meanwhile").querySelector(`[lang=${language()}]`).textContent;
    const errors = [{ code: "pocket_not_whole", text: `${words} \u2066${Math.floor(progress.first * 100)}%\u2069` }];
    return { status: 503, headers: [["Content-Type", "application/json"]], body: JSON.stringify({ errors }) };
  }

  // Resolves to whether the book now holds every match. Doing it again changes nothing.
  async handOver(ask) {
    known.token = JSON.parse(decode((await ask({ url: `${APP}/opening` })).body)).token;
    if (note("language")) await ask({ url: `${APP}/?lang=${language()}` });
    for (const { path, body, id, at } of begun()) {
      const form = new URLSearchParams(body);
      form.set("csrf_token", known.token);
      const reply = await ask({
        method: "POST",
        url: `${APP}/begun/${path.split("/").pop()}/${id}?at=${at / 1000}`,
        headers: [["Content-Type", "application/x-www-form-urlencoded"]],
        body: new TextEncoder().encode(form),
      });
      if (reply.status !== 200) return false;
      Object.assign(known, JSON.parse(decode(reply.body)));
    }
    for (const name of ["begun", "language"]) setNote(name, null);
    await copyNotes();
    return true;
  }
}

// A drawn page stays open when Python arrives, so that no tap is lost. Its requests are put into the book's terms.
export function translated(request) {
  if (!known.token) return request;
  const swapped = (text) =>
    Object.keys(known).reduce((done, name) => done.replaceAll(standIns[name], known[name]), text);
  const isForm = new Headers(request.headers).get("Content-Type")?.includes("urlencoded");
  return {
    ...request,
    url: swapped(request.url),
    headers: request.headers.map(([name, value]) => [name, swapped(value)]),
    body: isForm ? new TextEncoder().encode(swapped(decode(request.body))) : request.body,
  };
}
