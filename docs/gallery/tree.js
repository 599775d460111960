export function height(node) {
  if (node === null) return 0;
  const left = height(node.left);
  const right = height(node.right);
  return 1 + Math.max(left, right);
}

export function insert(node, key) {
  if (node === null) {
    return { key, left: null, right: null };
  }
  if (key < node.key) {
    node.left = insert(node.left, key);
  } else {
    node.right = insert(node.right, key);
  }
  return node;
}

export function grow(keys) {
  let root = null;
  for (const key of keys) {
    root = insert(root, key);
  }
  return root;
}
