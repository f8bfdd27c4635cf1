declare module 'jstat' {
  const jStat: {
    studentt: {
      inv(probability: number, degreesOfFreedom: number): number;
      cdf(t: number, degreesOfFreedom: number): number;
    };
    normal: {
      inv(probability: number, mean: number, deviation: number): number;
      cdf(z: number, mean: number, deviation: number): number;
    };
  };
  export default jStat;
}
