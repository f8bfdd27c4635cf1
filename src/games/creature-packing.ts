// How a creature is packed into one integer. The kernels import this too, so it must stay valid AssemblyScript.
// From the top: 23 bits of square, 6 of species and 2 of facing. So sorting gives reading order.

export const SQUARE_SHIFT = 8;
export const SPECIES_SHIFT = 2;
export const SPECIES_MASK = 63;
export const FACING_MASK = 3;
