lookups:
  - { dimension: shop, key: [shop_id], at: sold_at, infer: true, include: { region_code: region } }
  - { dimension: region, key: [region_code], at: sold_at }
drop: [region_code]
