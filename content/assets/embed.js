// Pauses the embedded game when its panel is hidden or scrolled
// out of sight. The game cannot see either happen.
"use strict";

/** @param {Element} panel */
function connectGame(panel) {
  const [game] = panel.getElementsByTagName("iframe");
  const [show, send] = panel.getElementsByTagName("input");
  let isInSight = false;

  // #region pause
  function pauseGame() {
    if (!send.checked) return;
    game.contentWindow?.postMessage("pause", "*");
  }

  show.addEventListener("change", () => {
    game.hidden = !show.checked;
    if (game.hidden) pauseGame();
  });
  // #endregion

  new IntersectionObserver((entries) => {
    isInSight = entries[entries.length - 1].isIntersecting;
    if (!isInSight) pauseGame();
  }).observe(game);

  // A message sent before the game has loaded is lost.
  game.addEventListener("load", () => {
    if (!isInSight) pauseGame();
  });

  // Firefox restores a checkbox on reload, with no event.
  game.hidden = !show.checked;
}

document.querySelectorAll(".game-embed").forEach(connectGame);
