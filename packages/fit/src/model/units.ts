import type { Units } from "@dsba/location-scale";
import { centreAndSpread, moments } from "../observations/moments";
import type { Group } from "../observations/group";
import { standardSupport, type Support } from "./support";

export function toStandard({ origin, scale }: Units, value: number): number {
  // Adding 0 turns −0 into 0.
  return (value - origin) / scale + 0;
}

/**
 * Units in which `groups` are of size about 1: their centre and spread on the real line, and their mean distance
 * from a half-line's end. An interval's own ends settle it. Where nothing gives a size, it is 1.
 */
export function chooseUnits(support: Support, groups: readonly Group[], resolution: number): Units {
  const { lower, upper } = support;
  switch (standardSupport(support)) {
    case "unit":
      return { origin: lower, scale: upper - lower };
    case "positive": {
      const [origin, direction] = upper === Infinity ? [lower, 1] : [upper, -1];
      const distance = groups.length > 0 ? Math.abs(moments(groups).mean - origin) : 0;
      return { origin, scale: direction * (distance || resolution || 1) };
    }
    case "real": {
      if (groups.length === 0) return { origin: 0, scale: 1 };
      const { centre, spread } = centreAndSpread(groups);
      return { origin: centre, scale: spread || resolution || 1 };
    }
  }
}
