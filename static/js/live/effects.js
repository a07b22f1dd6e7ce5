// What is drawn for a remarkable hand, a win and a promotion. TVs run this, so it must suit Chromium 87.
// Each effect stays inside the board or the banner, lets taps through, and removes itself.
import { $, all, make, say } from "../page.js";

const [GOLD, WOOL, NIGHT] = ["#ecc06a", "#f8efd9", "#1c1512"];
const CARD = "M-13-58h26q3 0 3 3v40q0 3-3 3h-26q-3 0-3-3v-40q0-3 3-3Z";
const CROWN = "M-30-18l15 14 15-24 15 24 15-14-6 36h-48Z";
const DALLAH = `M-14 24q-4-14 7-26l-3-14h20l-3 14q11 12 7 26ZM-9-16q3-8 7-9l2-9 2 9q4 1 7 9Z
  M-8-4q-10-2-13-14l-9 1q8-10 14-4l6 6ZM10-14q20-2 12 18l-9 12-1-4 7-9q5-14-10-13Z`;
const FINJAN = "M-10 0h20q-1 11-6 14h-8q-5-3-6-14Z";
const STEAM = "M0 0q-6-6 0-12t0-12q8 6 3 12t-3 12Z";
const SHIELD = "M0-30l26 8v22q0 20-26 30-26-10-26-30v-22Z";
const CHEVRON = "M-14 6l14-10 14 10v8l-14-10-14 10Z";
const DIAMOND = "M0-4l3 4-3 4-3-4Z";
const TOOTH = "M-4-2h8l-4 5Z";
const RAY = "M0 0l-5-140h10Z";

const times = (count, each) => Array.from({ length: count }, (_, index) => each(index));
const at = (x, y, degrees = 0, scale = 1) => `translate(${x}px, ${y}px) rotate(${degrees}deg) scale(${scale})`;

// A scene is a list of shapes, each with the poses that it passes through. The stage is about 100 high, 0 its middle.
const SCENES = {
  // Every trick is swept in from the sides, and fanned.
  kaboot: () =>
    times(8, (index) => {
      const turn = (index - 3.5) * 17;
      const fanned = at(0, 22, turn);
      const poses = [at(turn * 4, 60, turn * 3), at(0, 22), fanned, fanned, fanned];
      return { path: CARD, fill: index % 2 ? GOLD : WOOL, poses, delay: index * 30 };
    }),
  // A crown drops into a sunburst.
  bawn: () => [
    ...times(12, (index) => {
      const poses = [at(0, -14, index * 30, 0), at(0, -14, index * 30 + 20), at(0, -14, index * 30 + 40)];
      return { path: RAY, fill: `${GOLD}99`, edge: "none", poses };
    }),
    { path: CROWN, poses: [at(0, -90), at(0, -10), at(0, -22, -6), at(0, -14), at(0, -14), at(0, -14)] },
  ],
  // The dallah pours, and the cup steams.
  gahwa: () => [
    { path: DALLAH, poses: [at(70, -10), at(18, -12), at(16, -16, -35), at(16, -16, -35), at(18, -12)] },
    { path: FINJAN, fill: WOOL, poses: [at(-70, 0), at(-20, 0), at(-20, 0), at(-20, 0), at(-20, 0)] },
    ...times(3, (index) => {
      const poses = [at(index * 6 - 27, 0, 0, 0.3), at(index * 8 - 31, -16)];
      return { path: STEAM, fill: WOOL, edge: "none", poses, delay: 700 + index * 100, duration: 900 };
    }),
  ],
  // The sadu's diamonds and teeth are thrown up, and fall.
  win: (width) =>
    times(48, (index) => {
      const [x, top, spin] = [(Math.random() - 0.5) * width * 1.4, Math.random() * -55, (Math.random() - 0.5) * 700];
      const poses = [at(0, 55), at(x * 0.7, top, spin / 2, 0.7), at(x, 60, spin, 0.7)];
      const fill = [GOLD, WOOL, "var(--side)"][index % 3];
      return { path: index % 2 ? DIAMOND : TOOTH, fill, edge: "none", poses, delay: index * 15, duration: 2200 };
    }),
  // A shield rises on each side of the names, and gains its stripes.
  promotion: (width) =>
    [-1, 1].flatMap((end) => {
      const pose = (y) => at(end * width * 0.32, y, 0, 0.5);
      const rise = (y) => [pose(70), pose(y), pose(y), pose(y)];
      const stripes = times(3, (index) => ({
        path: CHEVRON,
        fill: NIGHT,
        poses: rise(index * 6 - 26),
        delay: index * 150,
      }));
      return [{ path: SHIELD, poses: rise(-19), duration: 2100 }, ...stripes];
    }),
};

function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function play(name, host, after = 0) {
  const viewBox = host.matches(".victory") ? "-55 -64 110 110" : "-50 -50 100 100";
  const stage = shape("svg", { viewBox, "aria-hidden": true, "data-effect": name });
  const shapes = SCENES[name]((100 * host.clientWidth) / Math.min(host.clientWidth, host.clientHeight));
  let moving = shapes.length;
  for (const { path, fill = GOLD, edge = NIGHT, poses, delay = 0, duration = 1800 } of shapes) {
    const drawn = stage.appendChild(shape("path", { d: path, stroke: edge, "stroke-linejoin": "round", opacity: 0 }));
    drawn.style.fill = fill;
    const frames = { transform: poses, opacity: [0, 1, 1, 1, 1, 1, 1, 0], easing: "ease-in-out" };
    drawn.animate(frames, { delay: after + delay, duration }).onfinish = () => --moving || stage.remove();
  }
  host.append(stage);
}

function stamp(host, word, falls) {
  const mark = host.appendChild(make("b", "passing", word));
  const pose = (scale, degrees) => `translateX(-50%) scale(${scale}) rotate(${degrees}deg)`;
  const [first, last] = falls ? [0, 12] : [-4, -4];
  const transform = [pose(2.5, first), pose(1, first), pose(1, first), pose(1, first), pose(1, last), pose(1, last)];
  mark.animate({ opacity: [0, 1, 1, 1, 1, 0], transform }, 1800).onfinish = () => mark.remove();
}

// The news of a promotion is fetched after the win.
function awaitPromotion(banner, news, after) {
  const look = () => $(".promoted", news) && play("promotion", banner, after);
  new MutationObserver(look).observe(news, { childList: true });
  look();
}

// The hand that won has the banner first. Then come the names.
function celebrate(banner, after) {
  const frames = { transform: ["scale(.4)", "scale(1.1)", "none"], opacity: [0, 1, 1] };
  for (const line of all(".hail, .winners, .final, .story", banner))
    line.animate(frames, { delay: after, duration: 500, fill: "backwards" });
  play("win", banner, after);
  if ($(".rank-news")) awaitPromotion(banner, $(".rank-news"), after + 1200);
}

// `kinds` are the hand's outcome, "win", or both.
export function showEffects(kinds) {
  const feat = kinds.find((kind) => kind !== "win" && SCENES[kind]);
  const words = kinds.map((kind) => say(kind)).join(" ");
  const banners = kinds.includes("win") ? all(".victory").filter((each) => each.clientHeight) : [];
  for (const host of banners.length ? banners : all(".board")) {
    if (feat) play(feat, host);
    stamp(host, words, !SCENES[kinds[0]]);
  }
  for (const banner of banners) celebrate(banner, feat ? 1500 : 0);
}
