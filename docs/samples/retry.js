const FIRST = 1000;

export function delay(attempt, most = 30000) {
  const wait = FIRST * 2 ** attempt;
  if (wait > most) {
    return most;
  }
  return wait;
}

export function schedule(attempts) {
  const rows = [];
  let total = 0;
  for (let attempt = 0; attempt < attempts; attempt++) {
    total += delay(attempt);
    rows.push({ wait: delay(attempt), total });
  }
  return rows;
}
