import type { Cart } from './cart';

export const Receipt = ({ cart }: { cart: Cart }) => (
  <p className="receipt">
    Total: <b>{cart.total()}</b>
  </p>
);
