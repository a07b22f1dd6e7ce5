// A board is a part of a page that is drawn once for all who watch. TVs run this, so it must suit Chromium 87.
import { ask } from "../live/follow.js";

// Its address answers 204 while it is as shown. With no reply it stays as it is.
export async function redraw(board, drawn) {
  const reply = await ask(`${board.dataset.board}?shown=${board.dataset.shown ?? ""}`);
  if (reply.status === 200) {
    board.innerHTML = reply.text;
    board.dataset.shown = reply.headers.get("Qaid-Board");
    drawn();
  }
  document.getElementById("cut-off").hidden = reply.status === 200 || reply.status === 204;
  return reply.status;
}
