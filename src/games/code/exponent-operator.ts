// What a bundle calls in place of `**` and `**=`, so that they go by the portable `Math.pow`.

type Numeric = number | bigint;

function formicaryPower(base: Numeric, exponent: Numeric): Numeric {
  // biome-ignore lint/style/useExponentiationOperator: only the function can be replaced
  return typeof base === 'bigint' ? base ** (exponent as bigint) : Math.pow(base, exponent as number);
}

/** It reads the property before the exponent is worked out, as `**=` does. */
function formicaryRaise(object: Record<string, Numeric>, key: string): (exponent: Numeric) => Numeric {
  const base = object[key];
  return (exponent) => {
    const power = formicaryPower(base, exponent);
    object[key] = power;
    return power;
  };
}

export const EXPONENT_HELPERS = { formicaryPower, formicaryRaise };
