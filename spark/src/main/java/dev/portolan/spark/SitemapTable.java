package dev.portolan.spark;

import dev.portolan.protocol.names.FileNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.InsertableRelation;
import org.apache.spark.sql.sources.TableScan;
import org.apache.spark.sql.types.StructType;

/** A folder's sitemap as a table, which can only be written, and only whole. */
final class SitemapTable extends BaseRelation implements InsertableRelation, TableScan {
    private final SQLContext context;
    private final Options options;
    private final StructType schema;
    private final Columns columns;

    SitemapTable(SQLContext context, Options options, StructType schema) {
        this.context = context;
        this.options = options;
        this.schema = schema;
        this.columns = Columns.of(schema);
    }

    @Override
    public SQLContext sqlContext() {
        return context;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public RDD<Row> buildScan() {
        throw new UnsupportedOperationException(
                "A sitemap can only be written. To read one, use: portolan list --format jsonl");
    }

    @Override
    public void insert(Dataset<Row> rows, boolean overwrite) {
        write(rows, overwrite ? SaveMode.Overwrite : SaveMode.Append);
    }

    void write(Dataset<Row> rows, SaveMode mode) {
        try {
            Folder folder = Folder.at(options.path(), options.hadoop(rows.sparkSession()));
            if (mode == SaveMode.Overwrite || !folder.has(FileNames.ENTRY)) {
                new SitemapJob(rows.sparkSession(), options, folder).run(columns, rows);
            } else if (mode != SaveMode.Ignore) {
                throw new IllegalStateException(folder + " has a sitemap already"
                        + (mode == SaveMode.Append ? ", and rows cannot be added to one" : "")
                        + ". To replace it, and no other file there, use mode(\"overwrite\") or INSERT OVERWRITE.");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot publish the sitemap in " + options.path() + ": " + e.getMessage(), e);
        }
    }
}
