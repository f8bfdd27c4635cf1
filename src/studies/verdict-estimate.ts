export { estimateIn as estimateForVerdict } from '../experiment/estimates.js';
