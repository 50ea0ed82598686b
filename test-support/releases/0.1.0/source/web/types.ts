export interface Item {
  name: string;
  price: number;
  label?(): string;
}
export type Sku = `sku-${number}` | 'none';
export enum State {
  Open,
  Paid = 'paid',
}
export abstract class Shipper {
  abstract ship(item: Item): void;
}
export namespace Units {
  export const gram = 1;
}
