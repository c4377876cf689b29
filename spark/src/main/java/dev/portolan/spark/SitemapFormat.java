package dev.portolan.spark;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.SchemaRelationProvider;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Map;
import scala.jdk.javaapi.CollectionConverters;

/**
 * What Spark finds under the name {@code sitemap}.
 *
 * <pre>{@code
 * pages.write().format("sitemap").option("baseUrl", "https://example.com").mode("overwrite").save("s3a://site/");
 * }</pre>
 *
 * <p>It is no {@code FileFormat}, as Spark empties the folder of one before the job starts.
 */
public final class SitemapFormat implements DataSourceRegister, CreatableRelationProvider, SchemaRelationProvider {
    /** Called by Spark. */
    public SitemapFormat() {}

    @Override
    public String shortName() {
        return "sitemap";
    }

    /** Columns that are no field are ignored, whatever their type. */
    @Override
    public boolean supportsDataType(DataType type) {
        return true;
    }

    @Override
    public BaseRelation createRelation(
            SQLContext context, SaveMode mode, Map<String, String> options, Dataset<Row> rows) {
        SitemapTable table = createRelation(context, options, rows.schema());
        table.write(rows, mode);
        return table;
    }

    @Override
    public SitemapTable createRelation(SQLContext context, Map<String, String> options, StructType schema) {
        // Spark's map gives its keys in lower case, but Hadoop's settings have capitals.
        Map<String, String> typed =
                options instanceof CaseInsensitiveMap<String> lowered ? lowered.originalMap() : options;
        return new SitemapTable(context, Options.parse(CollectionConverters.asJava(typed)), schema);
    }
}
