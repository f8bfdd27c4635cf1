export const SPARRING_PARTNERS: string[] = [
  '0: if_enemy 4\n1: if_empty 6\n2: right\n3: go 0\n4: infect\n5: go 0\n6: hop\n7: go 0\n',
];
