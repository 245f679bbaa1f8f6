import { type Decision, type Notes, type PageSignature, type Row, type StoredCopy, UNREAD } from '../../model/rows.js';
import { upgradeReason } from './upgradeReason.js';

interface OldCopy extends Omit<StoredCopy, 'reason'> {
  reason: string | null;
  detour?: true;
  traits?: PageSignature & { text?: number; barren?: true; steadyHash?: string };
}

/** A row as format 1 has it, where that differs from today's. */
export interface OldRow extends Omit<Row, 'reason' | 'notes'> {
  reason: string | null;
  notes: Omit<Notes, 'copy' | 'replaced'> & {
    suspect?: true;
    copy?: OldCopy;
    replaced?: Pick<Notes, 'body'> & { copy: OldCopy };
  };
}

function upgradeCopy({ detour, reason, traits, ...copy }: OldCopy): StoredCopy {
  const { text, barren, content, steadyHash, ...signature } = traits ?? { links: 0 };
  return {
    ...copy,
    reason: reason === null ? null : upgradeReason(reason),
    signature: traits && signature,
    hasWeakLinks: barren,

    isDiverted: detour,
    reading: UNREAD,
  };
}

function upgradeDecision(decision: Decision): Decision {
  const [stage, rule, verdict, reason] = decision;
  return typeof reason === 'string' ? [stage, rule, verdict, upgradeReason(reason)] : decision;
}

export function upgradeRow({ reason, notes: { suspect, ...notes }, ...row }: OldRow): Row {
  const { decisions, copy, replaced } = notes;
  return {
    ...row,
    reason: reason === null ? null : upgradeReason(reason),
    notes: {
      ...notes,
      decisions: decisions.map(upgradeDecision),
      isWeak: suspect,
      copy: copy && upgradeCopy(copy),
      replaced: replaced && { ...replaced, copy: upgradeCopy(replaced.copy) },
    },
  };
}
