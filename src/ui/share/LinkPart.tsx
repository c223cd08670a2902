import { CircleCheck, Code } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { LIMITS } from '../../scenario/limits.ts';
import { counted } from '../../scenario/words.ts';
import type { View } from '../../store/view.ts';
import { Notice } from '../controls/Notice.tsx';
import { addressOf, embedCode } from './address.ts';
import { CopyButton, copy } from './CopyButton.tsx';
import styles from './ShareDialog.module.css';

/** Shows the link and copies it, or says why a file is better. */
export function LinkPart({ link, view }: { link: string | undefined; view: View }): ReactNode {
  const address = link && addressOf(link, view);
  const dependable = link !== undefined && link.length <= LIMITS.dependableLink;
  const [copied, setCopied] = useState<string>();
  useEffect(() => {
    if (address && dependable) void copy(address).then((done) => done && setCopied(address));
  }, [address, dependable]);

  if (!address) {
    return (
      <Notice tone="accent" title="Too large for a link">
        Download it as a file. Import opens it again.
      </Notice>
    );
  }
  const length = counted(address.length, 'character');
  if (!dependable) {
    const action = <CopyButton text={address}>Copy anyway</CopyButton>;
    return (
      <Notice tone="warning" title="Too long for a dependable link" action={action}>
        Mail and chat programs may cut a link of {length}. Download it as a file instead.
      </Notice>
    );
  }
  return (
    <div className={styles.link}>
      <input aria-label="Link" readOnly value={address} onFocus={({ target }) => target.select()} />
      <CopyButton variant="primary" text={address}>
        Copy link
      </CopyButton>
      <p role="status" className="muted">
        {copied === address && (
          <strong className={styles.copied}>
            <CircleCheck aria-hidden /> Link copied.{' '}
          </strong>
        )}
        The whole scenario is in its {length}, and no server sees it.
      </p>
      <CopyButton variant="ghost" size="sm" icon={Code} text={embedCode(link, view)}>
        Copy embed code
      </CopyButton>
    </div>
  );
}
