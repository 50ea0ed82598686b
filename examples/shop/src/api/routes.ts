import type { Express } from 'express';
import { describeProduct } from '@/catalog/listing';
import { productsInStock } from '@/catalog/products';
import { Cart } from '@/orders/cart';
import { checkout } from '@/orders/checkout';
import { revenueToday } from '@/orders/reports';

export function addRoutes(app: Express): void {
  app.get('/products', async (_request, response) => response.json((await productsInStock()).map(describeProduct)));
  app.get('/revenue', async (_request, response) => response.send(await revenueToday()));
  app.post('/orders', async (request, response) => {
    const cart = new Cart();
    for (const product of await productsInStock()) if (request.body.skus.includes(product.sku)) cart.add(product);
    await checkout(cart, request.body.email);
    response.sendStatus(201);
  });
}
