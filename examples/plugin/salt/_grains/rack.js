export const rack = () => ({ rack: { row: 4 } });
