insert into product (name, updated) values
    ('Chart of the Adriatic', '2026-03-04 10:00:00+00'),
    ('Chart of the Baltic', '2026-05-06 12:30:00+00');
