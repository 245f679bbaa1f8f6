import { connect, type Socket, type TcpNetConnectOpts } from 'node:net';

/** All sockets of the thread read into this. Node would else allocate, shrink and collect a buffer for each read. */
const buffer = Buffer.allocUnsafeSlow(256 << 10);

const FIRST_DIGIT = 'HTTP/1.1 '.length;
const HEAD_END = Buffer.from('\r\n\r\n');

/** Whether the bytes begin with the whole head of a final response. */
function holdsHead(bytes: Buffer): boolean {
  return bytes[FIRST_DIGIT] > 0x31 && bytes[FIRST_DIGIT - 1] === 0x20 && bytes.includes(HEAD_END);
}

/** What the reader has left in the socket gets memory of its own, before the next read overwrites it. */
function secureUnread(socket: Socket): void {
  const unread: Buffer | null = socket.readableLength > 0 ? socket.read() : null;
  if (unread) socket.unshift(Buffer.from(unread));
}

/** For an HTTP/1.1 client that keeps nothing of a body, and of a head only until that is whole. */
export function connectWithSharedBuffer(options: TcpNetConnectOpts): Socket {
  /** How much had been written at the last read. The first read after a request begins its response. */
  let written = 0;
  let isPastHead = false;
  const callback = (length: number): boolean => {
    const bytes = buffer.subarray(0, length);
    if (socket.bytesWritten !== written) isPastHead = holdsHead(bytes);
    written = socket.bytesWritten;
    socket.push(isPastHead ? bytes : Buffer.from(bytes));
    process.nextTick(secureUnread, socket);
    return true;
  };
  const socket = connect({ ...options, onread: { buffer, callback } });
  return socket;
}
