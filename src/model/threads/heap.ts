/** From 2,048 on, V8 lets a heap grow to four times what is alive in it. Below that, it collects at twice. */
export const MOST_HEAP_MB = 2000;
