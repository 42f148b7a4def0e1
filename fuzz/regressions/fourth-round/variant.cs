using SharpProof.Attributes;
public static class P {
  public static sbyte M0(char v0, object v1) {
    for (int v2 = (0); ((v2) < (1)); v2++) {
      int temporary2 = ((((v2) < (0)) ? ((short)(v0)) : ((short)(v0))) & (3)); switch (temporary2) {
        case 1:
          bool temporary4 = (!(!((v0) >= ('\u0011')))); if (temporary4) break;
          break;
        case 2: v0 ^= ((char)((v0 |= ((char)(v2))) * ((char)(('\u0006') + (v0))))); break;
        case 0: default: v0 ^= ((char)((sbyte)(-((sbyte)v0)))); break;
      }
      bool temporary3 = (((v2) > 0) & ((v0) > '\u0011')); if (temporary3) continue;
    }
    sbyte temporary = ((sbyte)((v0) << (v0))); return temporary;
  }
  public static sbyte M1(sbyte v0, sbyte v1 = -4, char v2 = '\u0009') {
    ++v0;
    char temporary5 = ((char)(M0(v0: ((char)((~(char.MinValue)) + (((short)v2) + ((short)(v1))))), v1: v2 ^= ((char)(v0))))); char v3 = temporary5;
    sbyte temporary6 = ((sbyte)((v3) - (v2))); return temporary6;
  }
  [EnforcePure]
  public static sbyte Run(sbyte v0, short v1) {
    Contract.Requires(((((v0 == (-127)) || (v0 == (1))) || ((v0) == (0))) || ((v0) == (7))));
    Contract.Requires((((v1) == (32766)) || ((v1) == (2))));
    Contract.Ensures(((Contract.Result<sbyte>()) >= (-29)));
    Contract.Ensures((((Contract.Old((v0))) != (-127)) || ((Contract.Result<sbyte>()) != (-30))));
    Contract.Ensures((((Contract.Old((v1))) != (32766)) || ((((Contract.Result<sbyte>()) - (Contract.Old((v1)))) >= (-32788)) && (((Contract.Result<sbyte>()) - (Contract.Old((v1)))) <= (-32788)))));
    Contract.Ensures((((v0) - (Contract.Old((v0)))) != (19)));
    v0 /= (v0);
    const int temporary7 = (unchecked((((sbyte)(9)) % ('\uFFFF')))); const sbyte v2 = temporary7;
    for (int v3 = (0); ((v3) < (4)); v3++) {
      v0 |= (unchecked(((sbyte)(1826399003))));
      int temporary10 = (((sbyte)(((sbyte)(-4)) + (v0))) % (4)); switch (temporary10) {
        case 2147483646:
          v0 &= ((sbyte)(--v1));
          v0 &= (v0);
          break;
        case 0:
          --v1;
          const char temporary11 = (unchecked(((char)(unchecked(('\uFFFE' / (short)(-4))))))); const char v4 = temporary11;
          ++v1;
          v1 ^= (unchecked(((short)(v4))));
          break;
        case 1:
          sbyte temporary12 = ((sbyte)(v1)); sbyte v5 = temporary12;
          v1 ^= (v5);
          break;
        default:
          bool temporary13 = ((v3) >= (2)); if (temporary13) continue;
          bool temporary14 = ((v0) <= (-128)); if (temporary14) break;
          --v1;
          goto case 65;
        case 65:
          v0 ^= (unchecked(((sbyte)(-685450187))));
          object v6 = ((sbyte)(1));
          v1 ^= ((short)(((v6) == (null)) ? (7) : (0)));
          ++v0;
          break;
      }
    }
    --v0;
    sbyte temporary8 = (M1(((sbyte)(v1)), (v2))); sbyte v7 = temporary8;
    sbyte temporary9 = ((sbyte)(((v7) ^ (v1)) ^ (v0))); return temporary9;
  }
}
