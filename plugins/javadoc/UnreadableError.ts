/** A page is not as javadoc writes it. Any other error is a fault of the plugin. */
export class UnreadableError extends Error {}
