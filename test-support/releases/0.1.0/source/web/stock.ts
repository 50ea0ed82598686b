export function reorderLevel(sold: number, days: number) {
  return Math.ceil((sold / days) * 14);
}

export function shelfLabel(aisle: string, shelf: number) {
  return [aisle.toUpperCase(), String(shelf).padStart(3, '0')].join('-');
}

export function safetyStock(sold: number) {
  return Math.max(10, Math.floor(sold / 4));
}
