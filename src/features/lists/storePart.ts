import type { StorePart, StorePartHost } from '../../store/frontier/StorePart.js';
import { ListedPlaces, PLACES, settlePlaces } from './ListedPlaces.js';
import { findUnlisted } from './unlisted.js';

export default ({ tell }: StorePartHost): StorePart => {
  const places = new ListedPlaces(tell);
  return {
    groupsOfRun: [PLACES],
    catchUp: (store, state) => places.catchUp(store, state),
    visited: ({ unit, visited }) => places.note(unit, visited),
    settle: ({ unit, scopeCheck }) => settlePlaces(unit, scopeCheck),
    givenUp: findUnlisted,
  };
};
