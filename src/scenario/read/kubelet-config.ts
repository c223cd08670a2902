import { kubeletSettings } from '../schema/reservation.ts';
import { asRaw, type Path, type Raw } from './raw.ts';

/** Where a document keeps a kubelet's configuration: /configz and OpenShift wrap it. */
export function kubeletConfigPath(raw: Raw, kind: string | undefined): Path | undefined {
  if (kind === 'KubeletConfiguration') return [];
  if (kind === 'KubeletConfig') return ['spec', 'kubeletConfig'];
  return !kind && raw.kubeletconfig ? ['kubeletconfig'] : undefined;
}

/** Early kubelets wrote these maps as their flags do: `memory.available<100Mi,nodefs.available<10%`. */
function fromFlag(key: string, value: unknown): unknown {
  if (typeof value !== 'string' || !/^eviction(Hard|Soft|SoftGracePeriod|MinimumReclaim)$|Reserved$/.test(key))
    return value;
  if (value === '') return undefined;
  return Object.fromEntries(value.split(',').map((pair) => pair.trim().split(/[<=]/, 2)));
}

/** The configuration's settings, laid over `earlier` ones field by field as the kubelet does with drop-in files. */
export function kubeletSettingsOf(config: unknown, earlier: Raw = {}): Raw {
  const settings = { ...earlier, ...asRaw(config) };
  for (const key in kubeletSettings.shape) {
    const value = fromFlag(key, settings[key]);
    // For these two the kubelet reads zero as unset.
    settings[key] = value === 0 && (key === 'maxPods' || key === 'podsPerCore') ? undefined : value;
  }
  return settings;
}
