import express from 'express';
import { addRoutes } from './api/routes';

const app = express().use(express.json());
addRoutes(app);
app.listen(process.env.PORT ?? 3000);
