async function send(method: string, path: string, body?: object): Promise<Response> {
  const response = await fetch(path, {
    method,
    headers: { 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`The shop answered ${response.status}.`);
  return response;
}

export async function listProducts(): Promise<string[]> {
  return (await send('GET', '/products')).json();
}

export async function placeOrder(email: string, skus: string[]): Promise<void> {
  await send('POST', '/orders', { email, skus });
}
