export * from './discounts';
export * from './shipping';
