function kindOf(character) {
  if (/[\d.]/.test(character)) return "number";
  if (/\p{L}/u.test(character)) return "name";
  return character === " " ? "space" : "sign";
}

export function tokenize(text) {
  const tokens = [];
  let end = 0;
  while (end < text.length) {
    const start = end++;
    const kind = kindOf(text[start]);
    if (kind === "space") continue;
    if (kind !== "sign") {
      while (kindOf(text[end] ?? " ") === kind) end++;
    }
    tokens.push({ kind, text: text.slice(start, end) });
  }
  return tokens;
}
