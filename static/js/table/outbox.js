// Every change waits here, in storage, until the server has it. Its id makes a second sending harmless.
import { load, newId, store, tell } from "../page.js";
import { heldUp, net, outdates, outdatesBid, requestFor } from "./changes.js";
import { askMatch, confirm, confirmedOf } from "./confirmed.js";
import { plus, same } from "./sides.js";
import { upgrade } from "./upgrading.js";

const RETRY = 2000;

// The rules may have changed while a hand waited.
function tellIfScoredOtherwise(change, { revision, undo }, headers) {
  const isLatest = undo?.kind === "add" && headers.get("Qaid-Written") === `${revision}`;
  if (change.kind !== "add" || !change.points || !isLatest) return;
  if (!same(plus(change.points), plus(undo.gain))) tell("rescored", undo);
}

export class Outbox {
  // `shown` gives the revision to which the server may add one row, instead of sending the whole sheet.
  constructor(id, shown = () => "") {
    this.id = id;
    this.shown = shown;
    // Why sending is held up: nothing, "offline", or the server's own words.
    this.trouble = "";
    upgrade(id);
  }

  // Storage is read afresh each time, because another tab may share it.
  get changes() {
    return load(`outbox.${this.id}`, []);
  }

  set changes(changes) {
    store(`outbox.${this.id}`, changes.length ? changes : null);
    tell("sheet");
  }

  // What waited behind a change that is now `stored` rests on that one too.
  drop({ id, follows }, stored = {}) {
    this.changes = this.changes
      .filter((change) => change.id !== id)
      .map((change) => (change.follows === follows ? { ...change, follows: stored.follows ?? follows } : change));
  }

  push(change) {
    const earlier = this.changes
      .filter((each) => !(outdatesBid(change) && (each.deed ?? each).kind === "bid"))
      .filter((each) => !(each.stuck && outdates(change, each)));
    const changes = [...earlier, { ...change, id: newId(), at: Date.now() }];
    // A hand that is held up was never saved, so it is corrected where it waits.
    this.changes = heldUp(earlier).some((each) => each.id === change.of) ? net(changes) : changes;
    this.send();
  }

  // The scorer's answer about the changes whose ids are in `asked`: they now follow the sheet that he has `seen`.
  // Any other is tried again as it is, and gets a question of its own.
  release(leftOut = [], asked = [], seen = null) {
    if (seen) store("compared", { id: this.id, revision: seen.revision });
    this.changes = this.changes
      .filter((change) => !leftOut.includes(change.id))
      .map((change) => ({ ...change, stuck: null, ...(asked.includes(change.id) && seen) }));
    this.send();
  }

  // Resolves when nothing more can be sent for now.
  send() {
    this.sending ??= this.sendAll().finally(() => {
      this.sending = null;
      tell("sheet");
      if (!this.trouble && this.next()) this.send();
    });
    return this.sending;
  }

  next() {
    const { changes } = this;
    const held = heldUp(changes);
    return changes.find((change) => !held.includes(change));
  }

  async sendAll() {
    clearTimeout(this.timer);
    try {
      for (let change = this.next(); change; change = this.next()) {
        await this.deliver(change);
        this.trouble = "";
      }
      this.trouble = "";
    } catch (error) {
      this.trouble = error.reason ?? "offline";
      this.timer = setTimeout(() => this.send(), RETRY);
    }
  }

  async deliver(change) {
    const [path, fields] = requestFor(change);
    const before = confirmedOf(this.id);
    const compared = load("compared", {});
    const { status, headers, text, json } = await askMatch(this.id, path, {
      ...fields,
      // After trouble, the sheet on this phone may not be the server's at that revision.
      shown: this.trouble ? "" : this.shown(),
      compared: compared.id === this.id ? compared.revision : 0,
      waited: Math.round((Date.now() - change.at) / 1000) || 0,
    });
    // A captive portal answers 200 too, so only the server's own mark counts as saved.
    if (headers.has("Qaid-Written")) {
      confirm(this.id, text, before);
      const { state } = confirmedOf(this.id);
      tellIfScoredOtherwise(change, state, headers);
      return this.drop(change, state);
    }
    if (status === 204) this.drop(change);
    else if (json?.errors) this.refused(change, status, json);
    else throw new Error("the server did not answer");
    await this.refresh();
  }

  refused(change, status, { errors, missed, revision, gone, replaces }) {
    const [reason, { code }] = [errors.map((error) => error.text).join(" "), errors[0]];
    if (status >= 500 || status === 429) throw Object.assign(new Error(reason), { reason });
    const { changes } = this;
    const outdated = net(changes).some((later) => later.at > change.at && outdates(later, change));
    if (!change.hand || outdated) {
      this.changes = changes.filter((each) => each.id !== change.id && each.of !== change.id);
      return outdated || tell("dropped", { ...change, reason, code });
    }
    const stuck = { reason, status, code, missed, revision };
    const gain = change.gain && replaces ? plus(change.points, replaces, -1) : change.gain;
    // A correction of a hand that is gone is sent again as a new hand, and is asked about as one.
    const now = gone ? { kind: "add", place: null, of: null, corrects: true } : { stuck, gain };
    this.changes = net(changes.map((each) => (each.id === change.id ? { ...each, ...now } : each)));
  }

  // Asks for what is new since `revision`. Resolves to the server's status, or 0 if it did not answer.
  async refresh(revision = "") {
    const before = confirmedOf(this.id);
    const { status, text } = await askMatch(this.id, `/parts?shown=${revision}`);
    if (status !== 200) return status;
    if (!text.includes('id="board"')) return 0;
    confirm(this.id, text, before);
    tell("sheet");
    return status;
  }
}
