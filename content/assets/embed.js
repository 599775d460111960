// Pauses each embedded game when its panel is hidden or scrolled
// out of sight. The game cannot see either happen.
"use strict";

/** @param {HTMLIFrameElement} game */
function connectGame(game) {
  const embed = game.closest(".game-embed");
  /** @param {string} name */
  const checkbox = (name) =>
    /** @type {HTMLInputElement | null} */ (
      embed?.querySelector(`input[name="${name}"]`)
    );
  const show = checkbox("show-game");
  const send = checkbox("send-pause");
  let isInSight = false;

  // #region pause
  function pauseGame() {
    if (send?.checked === false) return;
    game.contentWindow?.postMessage("pause", "*");
  }

  show?.addEventListener("change", () => {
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
}

for (const game of document.querySelectorAll("iframe")) {
  if (game.closest(".game-embed")) connectGame(game);
}
