export { card, cards } from '../views/cards.ts';
export { chart } from '../views/chart.ts';
export { map } from '../views/map.ts';
export { summary } from '../views/summary.ts';
export { nodeRows, podRows } from '../views/tables.ts';
