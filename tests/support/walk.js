// Lets a test tap the table screen and read all that it shows, in one round trip.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const seen = (element) => !!element?.checkVisibility();
  const number = (element) => Number(element.textContent.replace(/[\u2066-\u2069]/g, "").replace("−", "-")) || 0;
  const bySide = (read) => Object.fromEntries(["a", "b"].map((side) => [side, read(side)]));
  const stored = (name) => Object.entries(localStorage).filter(([key]) => name.test(key));

  let busy = 0;
  for (const [holder, name] of [
    [window, "fetch"],
    [Response.prototype, "text"],
  ]) {
    const original = holder[name];
    holder[name] = function (...values) {
      busy += 1;
      return original.apply(this, values).finally(() => {
        busy -= 1;
      });
    };
  }

  // The hand that was last put in the outbox.
  let sent = null;
  const setItem = Storage.prototype.setItem;
  Storage.prototype.setItem = function (key, text) {
    if (key.includes(".outbox.")) sent = JSON.parse(text).at(-1).hand ?? sent;
    setItem.call(this, key, text);
  };

  function nameOf(control) {
    const { project, side } = control.dataset;
    if (control.matches(".row")) return `row-${number(control.querySelector(".number"))}`;
    return control.id || (project ? `more-${project}-${side}` : "close");
  }

  function controls() {
    const usable = (each) => seen(each) && !each.disabled && !each.closest("form, .struck, #panel [aria-pressed=true]");
    return all("button, input", $("dialog[open]") ?? $("#table")).filter(usable);
  }

  function form() {
    const pressed = all("[data-do=set][aria-pressed=true]").filter((each) => !each.closest(".no-trumps .trumps"));
    const chips = all(".projects [data-project][aria-pressed=true]");
    const named = (text) => seen($("#message")) && $("#message").textContent.includes(text);
    const note = $("#note").value;
    return {
      numbers: $("#entry").dataset.numbers,
      pressed: pressed.map(nameOf),
      facts: Object.assign({}, ...pressed.map((each) => JSON.parse(each.dataset.facts)), note && { note }),
      projects: chips.flatMap(({ dataset }) => Array(Number(dataset.times ?? 1)).fill([dataset.side, dataset.project])),
      typed: Object.fromEntries(all(".own.typed").map((each) => [each.parentElement.dataset.side, number(each)])),
      gets: $(".gets:not(:empty)") && bySide((side) => number($(`#field-${side} .gets`))),
      unseen: [...pressed, ...chips]
        .filter((each) => !(seen(each) && !each.closest("dialog")) && !named(each.textContent))
        .map(nameOf)
        .concat(note && !named(note) ? ["note"] : []),
    };
  }

  const result = (holder) => bySide((side) => number(holder.querySelector(`.result .${side} b`)));

  // The results that these taps lead to: the one in the boxes, or those that the question offers. Nothing is recorded.
  function offered(names) {
    for (const name of ["clear", ...names]) $(`#${name}`).click();
    if (form().gets) return [form().gets];
    $("#record").click();
    const results = all("#question[open] .answer").map(result);
    $("#question").close();
    return results;
  }

  function screen() {
    const pays = ({ className, lastElementChild }) =>
      bySide((side) => (side === className ? Number.parseInt(lastElementChild.textContent, 10) : 0));
    const offers = [
      ...all("#question[open] .answer, .rival button").map((button) => [button.id, result(button)]),
      ...all(".results button:enabled").map((button) => [button.id, pays(button)]),
    ];
    const step = (button) => (seen(button) && !button.disabled ? button.lastElementChild.textContent : null);
    return {
      form: form(),
      sent,
      remembers: seen($("#remembers")),
      whole: $("#table").classList.contains("whole"),
      offers: Object.fromEntries(offers),
      controls: controls().map(nameOf),
      dialog: $("dialog[open]")?.id ?? null,
      editing: seen($("#editing")),
      drafted: stored(/\.draft\./).length > 0,
      fault: !!$("#message.fault"),
      notice: $(".notice")?.textContent ?? null,
      totals: bySide((side) => number($(`#total-${side}`))),
      over: $("#table").classList.contains("over"),
      undo: step($("#undo")),
      redo: step($("#redo")),
      lasting: [document.cookie, ...stored(/^(?!.*\.(draft|outbox|sheet|kept|lookups)\b)/).sort()],
    };
  }

  async function settled(arrived = () => true) {
    for (const end = Date.now() + 30000; Date.now() < end; ) {
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      if (!busy && arrived() && (!navigator.onLine || $(".notice") || !stored(/\.outbox\./).length)) return screen();
    }
    throw new Error("the screen never came to rest");
  }

  function tap(name) {
    const control = controls().find((each) => nameOf(each) === name) ?? everything().find((each) => nameOf(each) === name);
    if (control.matches("input")) {
      control.value = control.value ? "" : "words";
      control.dispatchEvent(new Event("input", { bubbles: true }));
    } else control.click();
    return settled(() => !control.matches("[hx-get]") || !navigator.onLine || $("#panel").open);
  }

  const everything = () => all("#entry :is(button, input), #steps-back button, #dealer");
  window.walk = { tap, settled, offered, names: () => everything().map(nameOf) };
})();
