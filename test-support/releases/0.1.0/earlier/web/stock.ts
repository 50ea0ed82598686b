export function reorderLevel(sold: number, days: number) {
  return Math.ceil((sold / days) * 7);
}

export function binLabel(aisle: string, shelf: number) {
  return [aisle.toUpperCase(), String(shelf).padStart(3, '0')].join('-');
}

export function safetyStock(sold: number) {
  return Math.max(5, Math.floor(sold / 4));
}

export const countByHand = () => 'ask the warehouse';
