SELECT city, sum(amount) FROM mart.sales JOIN dim.customer USING (customer_sk) GROUP BY city ORDER BY city;
