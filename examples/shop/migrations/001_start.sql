CREATE TABLE products (sku text PRIMARY KEY, title text NOT NULL, cents integer NOT NULL, stock integer NOT NULL);
CREATE TABLE orders (id serial PRIMARY KEY, email text NOT NULL, cents integer NOT NULL, placed_at timestamptz DEFAULT now());
