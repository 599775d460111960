export function distance(a, b) {
  const d = [[...Array(b.length + 1).keys()]];
  for (let i = 1; i <= a.length; i++) {
    d[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const cost = a[i - 1] === b[j - 1] ? 0 : 1;
      const swap = d[i - 1][j - 1] + cost;
      const skip = Math.min(d[i - 1][j], d[i][j - 1]) + 1;
      d[i][j] = Math.min(swap, skip);
    }
  }
  return d[a.length][b.length];
}
