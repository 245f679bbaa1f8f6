import { type MessagePort, parentPort } from 'node:worker_threads';
import { Rpc } from '../../model/threads/rpc.js';
import { type StoreHost, StoreService } from '../../store/frontier/StoreService.js';
import { featureNamed } from '../listedFeatures.js';

const rpc = new Rpc<StoreHost>(parentPort as MessagePort);
rpc.serve(new StoreService(rpc.remote, async (name) => (await featureNamed(name).storePart?.())?.default));
