export function search(items, wanted) {
  let low = 0;
  let high = items.length - 1;
  while (low <= high) {
    const mid = (low + high) >> 1;
    if (items[mid] === wanted) return mid;
    if (items[mid] < wanted) {
      low = mid + 1;
    } else {
      high = mid - 1;
    }
  }
  return -1;
}
