// A site with one change between two folders, which edits, adds, deletes and renames files.

const OLD_GAME = `// A paddle and a ball.
const WIDTH = 320;
const HEIGHT = 240;
const title = "Bounce";

function moveBall(ball) {
  ball.x += ball.dx;
  ball.y += ball.dy;
  if (ball.x < 0 || ball.x > WIDTH) ball.dx = -ball.dx;
  if (ball.y < 0 || ball.y > HEIGHT) ball.dy = -ball.dy;
}

function draw(context, ball) {
  context.clearRect(0, 0, WIDTH, HEIGHT);
  context.beginPath();
  context.fillStyle = "red"; // the old colour of the ball, as it was chosen on the first day
  let radius = Math.floor(4);
  context.arc(ball.x, ball.y, radius, 0, 7);
  context.fill();
  console.log(ball);
}

function score(player) {
  player.points += 1;
  return player.points;
}
`;

export const NEW_GAME = OLD_GAME.replace('"red"; // the old', '"gold"; // the new')
  .replace("let radius = Math.floor(4)", "const radius = Math.round(6)")
  .replace("  console.log(ball);\n", "");

const SOUND = "function beep() {\n  return 440;\n}\n";

const CHAPTER = `\`\`\`excerpt-diff context=1
before steps/1
after steps/2
- \`"gold"\`: A brighter ball.
- \`console.log\`: No more logging.
\`\`\`
`;

export const DIFF_SITE = {
  "kaisetsu.toml": 'title = "Case"\ntranslations = ["ja"]\nsource_pages = true\n',
  "content/index.md": `# Step two\n\n${CHAPTER}`,
  "content/ja/index.md": `# ステップ2\n\n${CHAPTER}`,
  "steps/1/game.js": OLD_GAME,
  "steps/2/game.js": NEW_GAME,
  "steps/1/debug.js": "const isDebugging = true;\n",
  "steps/2/paddle.js": "class Paddle {\n  width = 48;\n}\n",
  "steps/1/beep.js": SOUND,
  "steps/2/sound.js": SOUND,
  "steps/2/logo.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 1]),
};
