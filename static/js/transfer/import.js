// The browser's own file button speaks the browser's language, so it is hidden and the name is shown here.

const file = document.querySelector("#file");
const chosen = document.querySelector("#chosen");
const unchosen = chosen.textContent;
const show = () => (chosen.textContent = file.files[0]?.name ?? unchosen);
file.addEventListener("change", show);
addEventListener("pageshow", show);
