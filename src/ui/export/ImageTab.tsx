import { Download } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useStore } from '../../store/index.ts';
import { useQuery } from '../../store/query.ts';
import { Button } from '../controls/Button.tsx';
import styles from './Export.module.css';
import { type Naming, NeutralNames, Sheet, save } from './parts.tsx';

/** Sharp on a slide, and within the 16 million pixels that every browser allows a canvas. */
const scaleFor = (width: number, height: number): number => Math.min(2, Math.sqrt(16e6 / (width * height)));

async function toPng(image: HTMLImageElement, width: number, height: number): Promise<Blob> {
  await image.decode();
  const scale = scaleFor(width, height);
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export function ImageTab(naming: Naming): ReactNode {
  const { neutral } = naming;
  const groupBy = useStore(({ view }) => view.groupBy);
  const query = useQuery('export.image', { neutral, groupBy });
  const file = query.data?.file;
  const ref = useRef<HTMLImageElement>(null);
  const [shown, setShown] = useState<{ file: Blob; address: string }>();
  useEffect(() => {
    if (!file) return;
    const address = URL.createObjectURL(file);
    setShown({ file, address });
    return () => URL.revokeObjectURL(address);
  }, [file]);
  return (
    <Sheet
      about="The cluster where the timeline stands. In a large cluster each node is a square, shaded by how full it is."
      query={query}
      options={<NeutralNames {...naming} />}
      actions={({ file, width, height }) => (
        <>
          <Button icon={Download} onClick={() => save(file, '.svg', neutral)}>
            Download SVG
          </Button>
          <Button
            icon={Download}
            variant="primary"
            onClick={async () => ref.current && save(await toPng(ref.current, width, height), '.png', neutral)}
          >
            Download PNG
          </Button>
        </>
      )}
    >
      {({ file }) =>
        shown?.file === file && <img ref={ref} alt="The cluster" src={shown.address} className={styles.image} />
      }
    </Sheet>
  );
}
