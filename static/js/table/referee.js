// Hands the draft to the referee's pages, and takes back what they found.
import { $, all, tell, toast, say } from "../page.js";
import { askMatch } from "./confirmed.js";
import { id } from "./match.js";

export function linkToReferee({ facts, editing }) {
  const told = { draft: Object.keys(facts).length && JSON.stringify(facts), place: editing?.place, of: editing?.of };
  for (const link of all("a[data-with-draft]")) {
    const url = new URL(link.href);
    for (const [name, value] of Object.entries(told)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    link.href = url;
  }
}

async function openCorrection(place) {
  const panel = document.createElement("template");
  panel.innerHTML = (await askMatch(id, `/hands/${place}?edit`)).text;
  tell("act", { type: "take", ...JSON.parse($("#edit", panel.content).dataset.edit) });
}

// Facts for the hand in play, or for the saved one at `place`. They are never recorded unseen: anyone can send a link.
async function fill({ place = null, save: _, ...hand }, { editing }) {
  if (place && editing?.place !== place) await openCorrection(Number(place));
  if (!place && editing?.place) tell("act", { type: "clear" });
  tell("act", { type: "fill", hand });
}

// The referee has recorded this hand, so a draft that was begun before would be its double.
function recorded({ revision, place = null }, { editing, seen }) {
  const itsDraft = editing?.of ? place : (editing?.place ?? null) === place;
  if (itsDraft && seen < revision) tell("act", { type: "clear", quietly: true });
  tell("sheet");
}

export function takeVerdicts(draft) {
  async function take() {
    const [, name, sent] = location.hash.match(/^#(fill|recorded)=(.+)/) ?? [];
    if (!name) return;
    history.replaceState(null, "", location.pathname);
    try {
      await { fill, recorded }[name](JSON.parse(decodeURIComponent(sent)), draft());
    } catch {
      toast(say("verdict_lost"));
    }
  }
  addEventListener("hashchange", take);
  return take();
}
