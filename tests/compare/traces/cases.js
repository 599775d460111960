// Each case is a file of a package, and a call of its default export `f`.

const UNSORTED = "[5, 2, 8, 2, 9, 1, 7]";
const algorithm = ([name, call]) => [`algorithms/algorithms/${name}.js`, call];
const structure = ([name, call]) => [`algorithms/data_structures/${name}.js`, `{ const it = new f(${name === "fenwick_tree" ? 8 : ""}); ${call} }`];
const statistic = ([name, call]) => [`simple-statistics/src/${name}.js`, call];
const SORTS = ["bubble_sort", "insertion_sort", "merge_sort", "selection_sort", "shell_sort", "short_bubble_sort"];

export const CASES = [
  ...SORTS.map((name) => [`sorting/${name}`, `f(${UNSORTED})`]).map(algorithm),
  ...[
    ["sorting/counting_sort", "f([{ key: 3 }, { key: 1 }, { key: 3 }, { key: 0 }])"],
    ["sorting/radix_sort", "f([{ key: 31 }, { key: 4 }, { key: 15 }])"],
    ["search/binarysearch", "f([1, 3, 5, 8, 13, 21], 13)"],
    ["search/ternary_search", "f((x) => (x - 1) ** 2, -2, 3, 0.5)"],
    ["math/collatz_conjecture", "f.generate(6)"],
    ["math/extended_euclidean", "f(240, 46)"],
    ["math/fast_power", "f(3, 13)"],
    ["math/fibonacci", "[f(6), f.exponential(5), f.withMemoization(6)]"],
    ["math/gcd", "[f(48, 18), f.binary(48, 18)]"],
    ["math/newton_sqrt", "f(2)"],
    ["math/next_permutation", "f([1, 3, 5, 4, 2])"],
    ["math/power_set", "[f([1, 2, 3]), f.recursive([1, 2])]"],
    ["math/primality_tests", "f.trialDivisionTest(221)"],
    ["math/shannon_entropy", "f(['a', 'b', 'a'])"],
    ["string/hamming", "f('karolin', 'kathrin')"],
    ["string/huffman", "f.encode('abracadabra')"],
    ["string/knuth_morris_pratt", "f('abababcab', 'ababc')"],
    ["string/levenshtein", "f('kitten', 'sitting')"],
    ["string/longest_common_subsequence", "f('abcde', 'ace')"],
    ["string/longest_common_substring", "f('abcde', 'xbcd')"],
    ["string/rabin_karp", "f('hello world', 'wor')"],
  ].map(algorithm),
  ...[
    ["bst", "[5, 2, 8, 3].forEach((key) => it.insert(key)); it.remove(2); it.contains(3);"],
    ["heap", "[5, 2, 8, 1].forEach((key) => it.insert(key)); it.extract();"],
    ["linked_list", "[1, 2, 3].forEach((key) => it.add(key)); it.del(1);"],
    ["hash_table", "it.put('a', 1); it.put('bc', 2); it.get('bc');"],
    ["fenwick_tree", "it.adjust(3, 5); it.adjust(6, 2); it.rangeSum(2, 7);"],
    ["disjoint_set_forest", "it.merge(1, 2); it.merge(3, 2); it.sameSubset(1, 3);"],
  ].map(structure).map(([file, call]) => [file, file.endsWith("heap.js") ? call.replace("new f(", "new f.MinHeap(") : call]),
  ...[
    ["permutations_heap", "f([1, 2, 3])"],
    ["combinations", "f([1, 2, 3], 2)"],
    ["mode_fast", "f(['a', 'b', 'a', 'c'])"],
    ["chunk", "f([1, 2, 3, 4, 5], 2)"],
    ["sum", "f([0.1, 0.2, 1e9, 0.3])"],
    ["linear_regression", "f([[0, 1], [1, 3], [2, 4]])"],
    ["bisect", "f((x) => x * x - 2, 0, 2, 20, 0.1)"],
  ].map(statistic),
  ["leven/index.js", "f('sunday', 'saturday')"],
  ["varint/encode.js", "f(624485)"],
  ["varint/decode.js", "f([229, 142, 38])"],
  ["binary-search/index.js", "f([1, 3, 5, 8, 13], 4, (a, b) => a - b)"],
  ["quickselect/index.js", `f(${UNSORTED}, 3)`],
  ["tinyqueue/index.js", "{ const it = new f([5, 2, 8]); it.push(1); it.pop(); }"],
];
