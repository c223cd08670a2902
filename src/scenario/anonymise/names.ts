import { LABEL } from '../names.ts';
import { remember } from '../remember.ts';
import { nodeRenamer } from './node-names.ts';
import type { Survey } from './survey.ts';

export type Rename = (text: string) => string;

/** Numbers each new text. Empty text, and what `keep` matches, has a meaning of its own and stays. */
function numbered(prefix: string, keep?: RegExp, known = new Map<string, string>()): Rename {
  let count = 0;
  return (text) => {
    if (text === '' || keep?.test(text)) return text;
    return remember(known, text, () => `${prefix}${++count}`);
  };
}

/** Kubernetes', Podfit's and the big vendors' names tell nothing about a cluster's owner. */
const PUBLIC_DOMAIN =
  /(^|\.)(kubernetes\.io|k8s\.io|(nvidia|amd|intel|aws|amazonaws|google|azure)\.com|k8s\.aws|gke\.io|karpenter\.sh)$|^podfit$/;
/** In these domains it is the cluster's owner who picks the name. */
const OPEN_DOMAIN = /^node-(role|restriction)\.kubernetes\.io$/;
const COMMON_KEY =
  /^(app|k8s-app|component|tier|version|worker|master|control-plane|job-name|controller-uid|pod-template-(hash|generation)|controller-revision-hash|CriticalAddonsOnly)$/;
const PLATFORM_KEY = /(^|\.)kubernetes\.io\/(os|arch|instance-type)$/;
/** Labels that controllers fill with an object's name or hash. */
const NAMING_KEY = /(^|\.kubernetes\.io\/)(job-name|pod-name|pod-template-hash|controller-revision-hash)$/;
const NODE_KEYS: ReadonlySet<string> = new Set([LABEL.hostname, LABEL.pool, LABEL.node]);
const PLAIN_VALUE = /^(true|false|\d{1,4})$/;
const HASH = /^[b-df-hj-np-tv-xz\d]{8,10}$/;
const ORDINAL = /^\d{1,8}$/;

function splitAt(text: string, at: number): [before: string, after: string] {
  return at < 0 ? ['', text] : [text.slice(0, at), text.slice(at + 1)];
}

/** Neutral names. Equal names stay equal, different ones different, and one made from another is made likewise. */
export class Names {
  readonly node: Rename;
  readonly namespace = numbered('ns-', /^(default|kube-system)$/);
  readonly priorityClass = numbered('priority-', /^system-(cluster|node)-critical$/);
  readonly runtimeClass = numbered('runtime-');
  readonly storageClass = numbered('storage-');
  readonly persistentVolume = numbered('pv-');
  readonly scheduler = numbered('scheduler-', /^default-scheduler$/);
  readonly container = numbered('container-', /^main$/);
  readonly volume = numbered('volume-');
  readonly address = numbered('address-', /^0\.0\.0\.0$/);
  readonly uid = numbered('uid-');
  readonly other = numbered('name');
  readonly #survey: Survey;
  readonly #owner = numbered('app-');
  readonly #pod = numbered('pod');
  readonly #claim = numbered('claim-');
  readonly #image = numbered('image-');
  readonly #domain = numbered('domain-');
  readonly #key = numbered('key-', COMMON_KEY);
  readonly #device = numbered('device-');
  // Zones are compared across keys, so all values share one table.
  readonly #values = new Map<string, string>();
  readonly #zone = numbered('zone-', PLAIN_VALUE, this.#values);
  readonly value = numbered('value-', PLAIN_VALUE, this.#values);

  constructor(survey: Survey) {
    this.#survey = survey;
    this.node = nodeRenamer(survey, numbered('host-'));
  }

  /** Of a pod or a workload. */
  readonly object: Rename = (name) => {
    const { owners, hashes } = this.#survey;
    const [stem, suffix] = splitAt(name, name.lastIndexOf('-'));
    if (owners.has(stem) && (ORDINAL.test(suffix) || HASH.test(suffix))) return `${this.object(stem)}-${suffix}`;
    if (owners.has(stem) && hashes.has(suffix)) return `${this.object(stem)}-${this.object(suffix)}`;
    if (hashes.has(name)) return HASH.test(name) ? name : this.other(name);
    if (owners.has(name)) return owners.has(stem) ? `${this.object(stem)}-${this.other(suffix)}` : this.#owner(name);
    // A StatefulSet reads the number that ends a pod's name, so none is lost or gained.
    return stem && ORDINAL.test(suffix) ? `${this.#pod(stem)}-${suffix}` : this.#pod(name);
  };

  /** A StatefulSet's claims are `<template>-<pod>`, and an ephemeral volume's `<pod>-<volume>`. */
  readonly claim: Rename = (name) => {
    const { claimTemplates, ephemeralVolumes, owners } = this.#survey;
    for (let dash = name.indexOf('-'); dash >= 0; dash = name.indexOf('-', dash + 1)) {
      const [before, after] = splitAt(name, dash);
      if (claimTemplates.has(before) && owners.has(after.replace(/-\d+$/, ''))) {
        return `${this.volume(before)}-${this.object(after)}`;
      }
      if (ephemeralVolumes.has(after)) return `${this.object(before)}-${this.volume(after)}`;
    }
    return this.#claim(name);
  };

  /** `namespace/name`, or a bare name. */
  readonly id: Rename = (id) => {
    const [namespace, name] = splitAt(id, id.indexOf('/'));
    return `${namespace && `${this.namespace(namespace)}/`}${this.object(name)}`;
  };

  /** An image with no tag is looked up as `:latest`. */
  readonly image: Rename = (image) => {
    if (image.endsWith(':latest')) return `${this.#image(image.slice(0, -':latest'.length))}:latest`;
    return image.lastIndexOf(':') > image.lastIndexOf('/') ? `${this.#image(image)}:1` : this.#image(image);
  };

  readonly domain: Rename = (domain) => (PUBLIC_DOMAIN.test(domain) ? domain : `${this.#domain(domain)}.example`);

  /** A resource, driver or provisioner, such as `example.com/dongle`. */
  readonly qualified: Rename = (name) => {
    const [domain, rest] = splitAt(name, name.indexOf('/'));
    return !domain || PUBLIC_DOMAIN.test(domain) ? name : `${this.domain(domain)}/${this.#device(rest)}`;
  };

  /** Of a label or a taint. */
  readonly key: Rename = (key) => {
    const [domain, rest] = splitAt(key, key.indexOf('/'));
    if (OPEN_DOMAIN.test(domain)) return `${domain}/${this.#key(rest)}`;
    return PUBLIC_DOMAIN.test(domain) ? key : this.#key(key);
  };

  labelValue(key: string, value: string): string {
    if (PLATFORM_KEY.test(key) || (this.#survey.compared.has(key) && /^[+-]?\d+$/.test(value))) return value;
    if (NODE_KEYS.has(key)) return this.node(value);
    if (key === LABEL.namespaceName) return this.namespace(value);
    if (NAMING_KEY.test(key)) return this.object(value);
    // A volume in several zones joins them with two underscores.
    return /\/(zone|region)$/.test(key) ? value.split('__').map(this.#zone).join('__') : this.value(value);
  }
}
