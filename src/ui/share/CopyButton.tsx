import { Check, Copy } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button, type ButtonProps } from '../controls/Button.tsx';

/** False if the browser refuses, as it does over plain HTTP. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function CopyButton({ text, children, ...rest }: ButtonProps & { text: string }): ReactNode {
  const [copied, setCopied] = useState<boolean>();
  useEffect(() => {
    if (copied === undefined) return;
    const timer = setTimeout(() => setCopied(undefined), 2000);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <Button icon={copied ? Check : Copy} aria-live="polite" onClick={() => copy(text).then(setCopied)} {...rest}>
      {copied === undefined ? children : copied ? 'Copied' : 'Select and copy it'}
    </Button>
  );
}
