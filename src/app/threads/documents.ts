import { type MessagePort, parentPort } from 'node:worker_threads';
import { serveConversions } from '../../documents/serveConversions.js';

serveConversions(parentPort as MessagePort);
