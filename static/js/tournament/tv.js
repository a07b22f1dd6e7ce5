// The hall's TV turns through its slides. It is no module, so that it can notice a browser too old for the others.
// If they cannot run, the page goes on by reloading.
(() => {
  const slides = document.getElementById("slides");
  const plain = () => location.replace(slides.dataset.plain);
  addEventListener("error", plain);

  const TURN_SECONDS = 10;
  const CHECK_SECONDS = 5;
  const REVEAL_SECONDS = 0.6;
  const kinds = new URLSearchParams(location.search).getAll("show");
  const within = (holder, selector) => Array.from(holder.querySelectorAll(selector));
  let at = 0;
  let draw;
  let revealed = 0;
  let timer;

  function offered() {
    const every = within(slides, ".slide");
    const chosen = every.filter((slide) => kinds.includes(slide.dataset.kind));
    return chosen.length ? chosen : every;
  }

  // The first time that a new draw's slide is shown, its teams appear one by one. Returns how long that takes.
  function reveal(slide) {
    if (!draw || at < revealed) return 0;
    revealed = at + 1;
    const teams = within(slide, "[data-team]");
    teams.forEach((team, index) => {
      team.classList.add("drawn");
      team.style.animationDelay = `${(index + 1) * REVEAL_SECONDS}s`;
    });
    return teams.length * REVEAL_SECONDS;
  }

  function show() {
    const list = offered();
    if (at >= list.length) at = 0;
    for (const slide of within(slides, ".slide")) slide.classList.toggle("shown", slide === list[at]);
    slides.className = "turning";
    return list[at];
  }

  function turn(to) {
    at = to;
    for (const team of within(slides, ".drawn")) team.classList.remove("drawn");
    const slide = show();
    clearTimeout(timer);
    timer = setTimeout(() => turn(at + 1), (TURN_SECONDS + (slide ? reveal(slide) : 0)) * 1000);
  }

  function drawn() {
    const mark = document.getElementById("revealing");
    const before = draw;
    draw = mark ? mark.dataset.draw : undefined;
    if (draw === before) return show();
    revealed = 0;
    turn(0);
  }

  // A remote's arrows, or a tap, turn the slide.
  const rtl = document.dir === "rtl";
  addEventListener("keydown", ({ key }) => {
    if (key === (rtl ? "ArrowLeft" : "ArrowRight")) turn(at + 1);
    if (key === (rtl ? "ArrowRight" : "ArrowLeft")) turn((at || offered().length) - 1);
  });
  addEventListener("click", () => turn(at + 1));
  turn(0);
  drawn();
  Promise.all([import("./boards.js"), import("../live/follow.js"), import("../live/awake.js")]).then(
    ([{ redraw }, { follow }, { keepAwake }]) => {
      follow(() => redraw(slides, drawn), { seconds: () => CHECK_SECONDS });
      keepAwake();
    },
    plain,
  );
})();
