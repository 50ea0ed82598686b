/** NDCG@10 for labels that all gain 1. `ranks` count from 1; a label that was not found has 0. */
export function ndcg(ranks) {
  const gain = (rank) => 1 / Math.log2(rank + 1);
  const found = [...new Set(ranks)].filter((rank) => rank >= 1 && rank <= 10);
  const ideal = ranks.slice(0, 10).map((_, at) => at + 1);
  return sum(found.map(gain)) / sum(ideal.map(gain));
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const mean = (values) => sum(values) / values.length;

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

export function printTable(head, rows) {
  const cell = (value) => (typeof value === 'number' ? value.toFixed(3) : value);
  for (const row of [head, head.map(() => '---'), ...rows]) console.log(`| ${row.map(cell).join(' | ')} |`);
  console.log();
}
